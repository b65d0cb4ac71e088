<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="kholodenko_2000" id="kholodenko_2000" name="Kholodenko 2000, as in the ERK multimodel study" timeUnits="second">
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="Input" compartment="default_compartment" initialConcentration="16530" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MKKK" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MKKK_P" compartment="default_compartment" initialConcentration="90" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MKK_P" compartment="default_compartment" initialConcentration="10" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MAPK_P" compartment="default_compartment" initialConcentration="10" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="MKKK_total" value="100" constant="true"/>
      <parameter id="MKK_total" value="300" constant="true"/>
      <parameter id="MAPK_total" value="300" constant="true"/>
      <parameter id="v1" value="1" constant="true"/>
      <parameter id="K1" value="10" constant="true"/>
      <parameter id="KI" value="9" constant="true"/>
      <parameter id="n" value="1" constant="true"/>
      <parameter id="v2" value="0.25" constant="true"/>
      <parameter id="K2" value="8" constant="true"/>
      <parameter id="k3" value="0.025" constant="true"/>
      <parameter id="K3" value="15" constant="true"/>
      <parameter id="k4" value="0.025" constant="true"/>
      <parameter id="K4" value="15" constant="true"/>
      <parameter id="v5" value="0.75" constant="true"/>
      <parameter id="K5" value="15" constant="true"/>
      <parameter id="v6" value="0.75" constant="true"/>
      <parameter id="K6" value="15" constant="true"/>
      <parameter id="k7" value="0.025" constant="true"/>
      <parameter id="K7" value="15" constant="true"/>
      <parameter id="k8" value="0.025" constant="true"/>
      <parameter id="K8" value="15" constant="true"/>
      <parameter id="v9" value="0.5" constant="true"/>
      <parameter id="K9" value="15" constant="true"/>
      <parameter id="v10" value="0.5" constant="true"/>
      <parameter id="K10" value="15" constant="true"/>
    </listOfParameters>
    <listOfRules>
      <assignmentRule variable="MKKK">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MKKK_total </ci>
            <ci> MKKK_P </ci>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MKK">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MKK_total </ci>
            <apply>
              <plus/>
              <ci> MKK_P </ci>
              <ci> MKK_PP </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MAPK">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MAPK_total </ci>
            <apply>
              <plus/>
              <ci> MAPK_P </ci>
              <ci> MAPK_PP </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
    </listOfRules>
    <listOfReactions>
      <reaction id="r1" reversible="false">
        <listOfReactants>
          <speciesReference species="MKKK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Input"/>
          <modifierSpeciesReference species="MAPK_PP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> v1 </ci>
                  <ci> Input </ci>
                  <ci> MKKK </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> K1 </ci>
                  <ci> MKKK </ci>
                </apply>
              </apply>
              <apply>
                <plus/>
                <cn type="integer"> 1 </cn>
                <apply>
                  <power/>
                  <apply>
                    <divide/>
                    <ci> MAPK_PP </ci>
                    <ci> KI </ci>
                  </apply>
                  <ci> n </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="false">
        <listOfReactants>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKKK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> v2 </ci>
                <ci> MKKK_P </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K2 </ci>
                <ci> MKKK_P </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MKKK_P"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k3 </ci>
                <ci> MKKK_P </ci>
                <ci> MKK </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K3 </ci>
                <ci> MKK </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MKKK_P"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> MKKK_P </ci>
                <ci> MKK_P </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K4 </ci>
                <ci> MKK_P </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> v5 </ci>
                <ci> MKK_PP </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K5 </ci>
                <ci> MKK_PP </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> v6 </ci>
                <ci> MKK_P </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K6 </ci>
                <ci> MKK_P </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MKK_PP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k7 </ci>
                <ci> MKK_PP </ci>
                <ci> MAPK </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K7 </ci>
                <ci> MAPK </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_PP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MKK_PP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k8 </ci>
                <ci> MKK_PP </ci>
                <ci> MAPK_P </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K8 </ci>
                <ci> MAPK_P </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_PP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> v9 </ci>
                <ci> MAPK_PP </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K9 </ci>
                <ci> MAPK_PP </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> v10 </ci>
                <ci> MAPK_P </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K10 </ci>
                <ci> MAPK_P </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
