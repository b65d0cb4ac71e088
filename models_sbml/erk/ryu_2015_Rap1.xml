<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="ryu_2015_Rap1" id="ryu_2015_Rap1" name="Ryu et al. 2015 with a Rap1 branch, as in the ERK multimodel study" timeUnits="time_unit">
    <listOfUnitDefinitions>
      <unitDefinition id="time_unit">
        <listOfUnits>
          <unit kind="second" exponent="1" scale="1" multiplier="6"/>
        </listOfUnits>
      </unitDefinition>
    </listOfUnitDefinitions>
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="EGF" compartment="default_compartment" initialConcentration="99973.44" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="R" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="R_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Ras" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Ras_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Raf" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Raf_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="NFB_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PFB_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEK" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEK_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERK" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERK_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="DUSP" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="NFB" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PFB" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="dusp" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Rap1" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Rap1_star" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="turnover" constant="false"/>
      <parameter id="T_dusp" value="90" constant="true"/>
      <parameter id="k1" value="0.5" constant="true"/>
      <parameter id="kd1" value="0.5" constant="true"/>
      <parameter id="Ptase_R" value="1" constant="true"/>
      <parameter id="k6" value="40" constant="true"/>
      <parameter id="K6" value="1" constant="true"/>
      <parameter id="kd6" value="7.5" constant="true"/>
      <parameter id="GAP" value="1" constant="true"/>
      <parameter id="D6" value="1" constant="true"/>
      <parameter id="k5" value="10" constant="true"/>
      <parameter id="K5" value="1" constant="true"/>
      <parameter id="K_NFB" value="0.05" constant="true"/>
      <parameter id="kd5" value="3.75" constant="true"/>
      <parameter id="Ptase_Raf" value="1" constant="true"/>
      <parameter id="D5" value="1" constant="true"/>
      <parameter id="k_PFB" value="0" constant="true"/>
      <parameter id="K_PFB" value="0.01" constant="true"/>
      <parameter id="k4" value="2" constant="true"/>
      <parameter id="K4" value="1" constant="true"/>
      <parameter id="kd4" value="0.5" constant="true"/>
      <parameter id="Ptase_MEK" value="1" constant="true"/>
      <parameter id="D4" value="1" constant="true"/>
      <parameter id="k2" value="2" constant="true"/>
      <parameter id="K2" value="1" constant="true"/>
      <parameter id="kd2" value="0.25" constant="true"/>
      <parameter id="D2" value="0.1" constant="true"/>
      <parameter id="k3_F" value="0.0286" constant="true"/>
      <parameter id="K3" value="0.01" constant="true"/>
      <parameter id="K3R" value="0.85" constant="true"/>
      <parameter id="kd3" value="0.0057" constant="true"/>
      <parameter id="Ptase_NFB" value="1" constant="true"/>
      <parameter id="D3" value="0.5" constant="true"/>
      <parameter id="k7" value="0.1" constant="true"/>
      <parameter id="K7" value="1" constant="true"/>
      <parameter id="kd7" value="0.005" constant="true"/>
      <parameter id="Ptase_PFB" value="1" constant="true"/>
      <parameter id="D7" value="0.1" constant="true"/>
      <parameter id="dusp_basal" value="1" constant="true"/>
      <parameter id="dusp_ind" value="6" constant="true"/>
      <parameter id="K_dusp" value="0.1" constant="true"/>
      <parameter id="k_Rap1Act" value="0.5" constant="true"/>
      <parameter id="D_Rap1Act" value="1" constant="true"/>
      <parameter id="VmaxRap1deact" value="0.5" constant="true"/>
      <parameter id="D_Rap1deact" value="1" constant="true"/>
      <parameter id="k_RafRap1" value="5" constant="true"/>
      <parameter id="D_RafRap1" value="1" constant="true"/>
    </listOfParameters>
    <listOfRules>
      <assignmentRule variable="turnover">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <divide/>
            <apply>
              <log/>
              <logbase>
                <cn type="integer"> 10 </cn>
              </logbase>
              <cn type="integer"> 2 </cn>
            </apply>
            <ci> T_dusp </ci>
          </apply>
        </math>
      </assignmentRule>
    </listOfRules>
    <listOfReactions>
      <reaction id="r1" reversible="false">
        <listOfReactants>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="R_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1 </ci>
              <ci> EGF </ci>
              <ci> R </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="false">
        <listOfReactants>
          <speciesReference species="R_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kd1 </ci>
              <ci> Ptase_R </ci>
              <ci> R_star </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="false">
        <listOfReactants>
          <speciesReference species="Ras" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Ras_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="R_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> R_star </ci>
                <ci> Ras </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K6 </ci>
                <ci> Ras </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="false">
        <listOfReactants>
          <speciesReference species="Ras_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Ras" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> GAP </ci>
                <ci> Ras_star </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D6 </ci>
                <ci> Ras_star </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Ras_star"/>
          <modifierSpeciesReference species="NFB_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <apply>
                  <divide/>
                  <apply>
                    <times/>
                    <ci> k5 </ci>
                    <ci> Ras_star </ci>
                    <ci> Raf </ci>
                  </apply>
                  <apply>
                    <plus/>
                    <ci> K5 </ci>
                    <ci> Raf </ci>
                  </apply>
                </apply>
                <apply>
                  <power/>
                  <ci> K_NFB </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
              <apply>
                <plus/>
                <apply>
                  <power/>
                  <ci> K_NFB </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
                <apply>
                  <power/>
                  <ci> NFB_star </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> Ptase_Raf </ci>
                <ci> Raf_star </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D5 </ci>
                <ci> Raf_star </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="PFB_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k_PFB </ci>
                <ci> PFB_star </ci>
                <ci> Raf </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K_PFB </ci>
                <ci> Raf </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="false">
        <listOfReactants>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEK_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Raf_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> Raf_star </ci>
                <ci> MEK </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K4 </ci>
                <ci> MEK </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="false">
        <listOfReactants>
          <speciesReference species="MEK_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> Ptase_MEK </ci>
                <ci> MEK_star </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D4 </ci>
                <ci> MEK_star </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="false">
        <listOfReactants>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MEK_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k2 </ci>
                <ci> MEK_star </ci>
                <ci> ERK </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K2 </ci>
                <ci> ERK </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r11" reversible="false">
        <listOfReactants>
          <speciesReference species="ERK_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="DUSP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kd2 </ci>
                <ci> DUSP </ci>
                <ci> ERK_star </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D2 </ci>
                <ci> ERK_star </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r12" reversible="false">
        <listOfReactants>
          <speciesReference species="NFB" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="NFB_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERK_star"/>
          <modifierSpeciesReference species="R_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <apply>
                  <divide/>
                  <apply>
                    <times/>
                    <ci> k3_F </ci>
                    <ci> ERK_star </ci>
                    <ci> NFB </ci>
                  </apply>
                  <apply>
                    <plus/>
                    <ci> K3 </ci>
                    <ci> NFB </ci>
                  </apply>
                </apply>
                <apply>
                  <power/>
                  <ci> R_star </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
              <apply>
                <plus/>
                <apply>
                  <power/>
                  <ci> K3R </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
                <apply>
                  <power/>
                  <ci> R_star </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r13" reversible="false">
        <listOfReactants>
          <speciesReference species="NFB_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="NFB" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kd3 </ci>
                <ci> Ptase_NFB </ci>
                <ci> NFB_star </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D3 </ci>
                <ci> NFB_star </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r14" reversible="false">
        <listOfReactants>
          <speciesReference species="PFB" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PFB_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERK_star"/>
          <modifierSpeciesReference species="R_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k7 </ci>
                <ci> ERK_star </ci>
                <ci> R_star </ci>
                <ci> PFB </ci>
              </apply>
              <apply>
                <plus/>
                <ci> K7 </ci>
                <ci> PFB </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r15" reversible="false">
        <listOfReactants>
          <speciesReference species="PFB_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PFB" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kd7 </ci>
                <ci> Ptase_PFB </ci>
                <ci> PFB_star </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D7 </ci>
                <ci> PFB_star </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r16" reversible="false">
        <listOfProducts>
          <speciesReference species="dusp" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERK_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> turnover </ci>
              <ci> dusp_basal </ci>
              <apply>
                <plus/>
                <cn type="integer"> 1 </cn>
                <apply>
                  <divide/>
                  <apply>
                    <times/>
                    <ci> dusp_ind </ci>
                    <apply>
                      <power/>
                      <ci> ERK_star </ci>
                      <cn type="integer"> 2 </cn>
                    </apply>
                  </apply>
                  <apply>
                    <plus/>
                    <ci> K_dusp </ci>
                    <apply>
                      <power/>
                      <ci> ERK_star </ci>
                      <cn type="integer"> 2 </cn>
                    </apply>
                  </apply>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r17" reversible="false">
        <listOfReactants>
          <speciesReference species="dusp" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> turnover </ci>
              <ci> dusp </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r18" reversible="false">
        <listOfProducts>
          <speciesReference species="DUSP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="dusp"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> turnover </ci>
              <ci> dusp </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r19" reversible="false">
        <listOfReactants>
          <speciesReference species="DUSP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> turnover </ci>
              <ci> DUSP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r20" reversible="false">
        <listOfReactants>
          <speciesReference species="Rap1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Rap1_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="R_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k_Rap1Act </ci>
                <ci> R_star </ci>
                <ci> Rap1 </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D_Rap1Act </ci>
                <ci> Rap1 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r21" reversible="false">
        <listOfReactants>
          <speciesReference species="Rap1_star" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Rap1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> VmaxRap1deact </ci>
                <ci> Rap1_star </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D_Rap1deact </ci>
                <ci> Rap1_star </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r22" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf_star" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Rap1_star"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k_RafRap1 </ci>
                <ci> Rap1_star </ci>
                <ci> Raf </ci>
              </apply>
              <apply>
                <plus/>
                <ci> D_RafRap1 </ci>
                <ci> Raf </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
