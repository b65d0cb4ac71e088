<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="kochanczyk_2017" id="kochanczyk_2017" name="Kochanczyk et al. 2017, as in the ERK multimodel study" timeUnits="second">
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="EGF" compartment="default_compartment" initialConcentration="99973440" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="EGFRegfIsos" compartment="default_compartment" initialConcentration="300000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRegfAsos" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRegfIsos1_SOSSUegfr1rem" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRegfAsos1_SOSSUegfr1rem" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SOSSUegfrrem" compartment="default_compartment" initialConcentration="100000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RASgGTPsos" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RASgGDPsos" compartment="default_compartment" initialConcentration="60000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RasGAPras" compartment="default_compartment" initialConcentration="6000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RASgGTP1sos_RasGAPras1" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RASgGDP1sos_RasGAPras1" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RAFSI" compartment="default_compartment" initialConcentration="500000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RAFSA" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKSUT292U" compartment="default_compartment" initialConcentration="200000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKSPT292U" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKSPPT292U" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKSUT292P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKSPT292P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKSPPT292P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKSU" compartment="default_compartment" initialConcentration="3000000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKSP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKSPP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SOSSPegfrrem" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SOSSPPegfrrem" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SOSSPPPegfrrem" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SOSSPPPPegfrrem" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RAFSP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EKAREVactI" compartment="default_compartment" initialConcentration="1000000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EKAREVactA" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKTRactI" compartment="default_compartment" initialConcentration="1000000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKTRactA" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="d1" value="0.01" constant="true"/>
      <parameter id="BIMOL" value="1" constant="true"/>
      <parameter id="u1a" value="0.01" constant="true"/>
      <parameter id="u1b" value="100" constant="true"/>
      <parameter id="u2a" value="1" constant="true"/>
      <parameter id="u2b" value="1" constant="true"/>
      <parameter id="k3" value="100" constant="true"/>
      <parameter id="u3" value="0.01" constant="true"/>
      <parameter id="d2" value="0.01" constant="true"/>
      <parameter id="q1" value="0.01" constant="true"/>
      <parameter id="q2" value="0.01" constant="true"/>
      <parameter id="ERKpp_SOS1_FB" value="1" constant="true"/>
      <parameter id="q3" value="0.0003" constant="true"/>
      <parameter id="ERKpp_RAF1_FB" value="1" constant="true"/>
      <parameter id="q6" value="0.0003" constant="true"/>
      <parameter id="ERKpp_MEK_FB" value="1" constant="true"/>
      <parameter id="q4" value="0.0003" constant="true"/>
      <parameter id="q5" value="100" constant="true"/>
      <parameter id="a0_ekarev" value="3e-09" constant="true"/>
      <parameter id="d0_ekarev" value="0.002" constant="true"/>
      <parameter id="a0_erktr" value="1e-09" constant="true"/>
      <parameter id="d0_erktr" value="0.001" constant="true"/>
    </listOfParameters>
    <listOfReactions>
      <reaction id="r1" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfIsos" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfAsos" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="e-notation"> 5 <sep/> -5 </cn>
              <ci> EGF </ci>
              <ci> EGFRegfIsos </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfAsos" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfIsos" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> d1 </ci>
              <ci> EGFRegfAsos </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r16" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfIsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="e-notation"> 5 <sep/> -5 </cn>
              <ci> EGF </ci>
              <ci> EGFRegfIsos1_SOSSUegfr1rem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfIsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> d1 </ci>
              <ci> EGFRegfAsos1_SOSSUegfr1rem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r28" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="e-notation"> 5 <sep/> -5 </cn>
              <ci> EGF </ci>
              <ci> EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r17" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> d1 </ci>
              <ci> EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r29" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="e-notation"> 5 <sep/> -5 </cn>
              <ci> EGF </ci>
              <ci> EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r18" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> d1 </ci>
              <ci> EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSUegfrrem" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfAsos" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -5 </cn>
                <ci> EGFRegfAsos </ci>
                <ci> SOSSUegfrrem </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSUegfrrem" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfAsos" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> u1a </ci>
              <ci> EGFRegfAsos1_SOSSUegfr1rem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r19" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfIsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfIsos" stoichiometry="1" constant="true"/>
          <speciesReference species="SOSSUegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> u1b </ci>
              <ci> EGFRegfIsos1_SOSSUegfr1rem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r11" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -6 </cn>
                <ci> EGFRegfAsos1_SOSSUegfr1rem </ci>
                <ci> RASgGTPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r21" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> u2a </ci>
              <ci> EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r12" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -7 </cn>
                <ci> EGFRegfAsos1_SOSSUegfr1rem </ci>
                <ci> RASgGDPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r23" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfAsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> u2b </ci>
              <ci> EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r20" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfIsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -6 </cn>
                <ci> EGFRegfIsos1_SOSSUegfr1rem </ci>
                <ci> RASgGTPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r30" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfIsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> u2a </ci>
              <ci> EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r22" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfIsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -7 </cn>
                <ci> EGFRegfIsos1_SOSSUegfr1rem </ci>
                <ci> RASgGDPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r31" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="EGFRegfIsos1_SOSSUegfr1rem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> u2b </ci>
              <ci> EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r24" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn> 0.0001 </cn>
                <ci> EGFRegfAsos1_RASgGTPsos2_SOSSUegfr1rem2 </ci>
                <ci> RASgGDPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r25" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -5 </cn>
                <ci> EGFRegfAsos1_RASgGDPsos2_SOSSUegfr1rem2 </ci>
                <ci> RASgGDPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r32" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn> 0.0001 </cn>
                <ci> EGFRegfIsos1_RASgGTPsos2_SOSSUegfr1rem2 </ci>
                <ci> RASgGDPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r33" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -5 </cn>
                <ci> EGFRegfIsos1_RASgGDPsos2_SOSSUegfr1rem2 </ci>
                <ci> RASgGDPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGTPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="RasGAPras" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGTP1sos_RasGAPras1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -5 </cn>
                <ci> RASgGTPsos </ci>
                <ci> RasGAPras </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGTP1sos_RasGAPras1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGDP1sos_RasGAPras1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k3 </ci>
              <ci> RASgGTP1sos_RasGAPras1 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r13" reversible="false">
        <listOfReactants>
          <speciesReference species="RASgGDP1sos_RasGAPras1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RASgGDPsos" stoichiometry="1" constant="true"/>
          <speciesReference species="RasGAPras" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> u3 </ci>
              <ci> RASgGDP1sos_RasGAPras1 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="false">
        <listOfReactants>
          <speciesReference species="RAFSI" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAFSA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RASgGTPsos"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -7 </cn>
                <ci> RAFSI </ci>
                <ci> RASgGTPsos </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="false">
        <listOfReactants>
          <speciesReference species="RAFSA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAFSI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> d2 </ci>
              <ci> RAFSA </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSUT292U" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPT292U" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RAFSA"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 2 <sep/> -7 </cn>
                <ci> MEKSUT292U </ci>
                <ci> RAFSA </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r14" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPT292U" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPPT292U" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RAFSA"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -7 </cn>
                <ci> MEKSPT292U </ci>
                <ci> RAFSA </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r15" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPT292U" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSUT292U" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q1 </ci>
              <ci> MEKSPT292U </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r26" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPPT292U" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPT292U" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="integer"> 2 </cn>
              <ci> q1 </ci>
              <ci> MEKSPPT292U </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r45" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSUT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RAFSA"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 2 <sep/> -7 </cn>
                <ci> MEKSUT292P </ci>
                <ci> RAFSA </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r46" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPPT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RAFSA"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1 <sep/> -7 </cn>
                <ci> MEKSPT292P </ci>
                <ci> RAFSA </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r47" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPPT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="integer"> 2 </cn>
              <ci> q1 </ci>
              <ci> MEKSPPT292P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r48" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSUT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q1 </ci>
              <ci> MEKSPT292P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r27" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKSU" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKSP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MEKSPPT292U"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -6 </cn>
                <ci> ERKSU </ci>
                <ci> MEKSPPT292U </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r34" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKSP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKSPP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MEKSPPT292U"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 3 <sep/> -6 </cn>
                <ci> ERKSP </ci>
                <ci> MEKSPPT292U </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r49" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKSU" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKSP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MEKSPPT292P"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -6 </cn>
                <ci> ERKSU </ci>
                <ci> MEKSPPT292P </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r50" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKSP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKSPP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MEKSPPT292P"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 3 <sep/> -6 </cn>
                <ci> ERKSP </ci>
                <ci> MEKSPPT292P </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r35" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKSP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKSU" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q2 </ci>
              <ci> ERKSP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r36" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKSPP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKSP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="integer"> 2 </cn>
              <ci> q2 </ci>
              <ci> ERKSPP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r37" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSUegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSPegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 1.2 <sep/> -8 </cn>
                <ci> ERKpp_SOS1_FB </ci>
                <ci> ERKSPP </ci>
                <ci> SOSSUegfrrem </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r51" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSPegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 9 <sep/> -9 </cn>
                <ci> ERKpp_SOS1_FB </ci>
                <ci> ERKSPP </ci>
                <ci> SOSSPegfrrem </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r61" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSPPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -9 </cn>
                <ci> ERKpp_SOS1_FB </ci>
                <ci> ERKSPP </ci>
                <ci> SOSSPPegfrrem </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r63" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSPPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSPPPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 3 <sep/> -9 </cn>
                <ci> ERKpp_SOS1_FB </ci>
                <ci> ERKSPP </ci>
                <ci> SOSSPPPegfrrem </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r52" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSPegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSUegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q3 </ci>
              <ci> SOSSPegfrrem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r62" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSPegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="integer"> 2 </cn>
              <ci> q3 </ci>
              <ci> SOSSPPegfrrem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r64" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSPPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="integer"> 3 </cn>
              <ci> q3 </ci>
              <ci> SOSSPPPegfrrem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r65" reversible="false">
        <listOfReactants>
          <speciesReference species="SOSSPPPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SOSSPPPegfrrem" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="integer"> 4 </cn>
              <ci> q3 </ci>
              <ci> SOSSPPPPegfrrem </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r41" reversible="false">
        <listOfReactants>
          <speciesReference species="RAFSA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAFSP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -10 </cn>
                <ci> ERKpp_RAF1_FB </ci>
                <ci> ERKSPP </ci>
                <ci> RAFSA </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r42" reversible="false">
        <listOfReactants>
          <speciesReference species="RAFSI" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAFSP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -10 </cn>
                <ci> ERKpp_RAF1_FB </ci>
                <ci> ERKSPP </ci>
                <ci> RAFSI </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r58" reversible="false">
        <listOfReactants>
          <speciesReference species="RAFSP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RAFSI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q6 </ci>
              <ci> RAFSP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r38" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSUT292U" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSUT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -10 </cn>
                <ci> ERKpp_MEK_FB </ci>
                <ci> ERKSPP </ci>
                <ci> MEKSUT292U </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r39" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPT292U" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -10 </cn>
                <ci> ERKpp_MEK_FB </ci>
                <ci> ERKSPP </ci>
                <ci> MEKSPT292U </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r40" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPPT292U" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPPT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <cn type="e-notation"> 6 <sep/> -10 </cn>
                <ci> ERKpp_MEK_FB </ci>
                <ci> ERKSPP </ci>
                <ci> MEKSPPT292U </ci>
              </apply>
              <ci> BIMOL </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r53" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSUT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSUT292U" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q4 </ci>
              <ci> MEKSUT292P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r54" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPT292U" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q4 </ci>
              <ci> MEKSPT292P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r55" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPPT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPPT292U" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q4 </ci>
              <ci> MEKSPPT292P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r56" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPPT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <cn type="integer"> 2 </cn>
              <ci> q5 </ci>
              <ci> MEKSPPT292P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r57" reversible="false">
        <listOfReactants>
          <speciesReference species="MEKSPT292P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKSUT292P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> q5 </ci>
              <ci> MEKSPT292P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r43" reversible="false">
        <listOfReactants>
          <speciesReference species="EKAREVactI" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EKAREVactA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> a0_ekarev </ci>
              <ci> EKAREVactI </ci>
              <ci> ERKSPP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r59" reversible="false">
        <listOfReactants>
          <speciesReference species="EKAREVactA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EKAREVactI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> d0_ekarev </ci>
              <ci> EKAREVactA </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r44" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKTRactI" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKTRactA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKSPP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> a0_erktr </ci>
              <ci> ERKSPP </ci>
              <ci> ERKTRactI </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r60" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKTRactA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKTRactI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> d0_erktr </ci>
              <ci> ERKTRactA </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
